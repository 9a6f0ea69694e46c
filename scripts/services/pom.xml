<!-- Fetches Neo4j Community to test against where there is no Docker. It is GPL-3.0, and no part of the package. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>unseen</groupId>
  <artifactId>test-neo4j</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
